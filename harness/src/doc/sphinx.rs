//! What each directive of docutils and Sphinx is for. MyST has the same ones in Markdown.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A note or a warning, whose text may begin on the directive's own line.
    Admonition,
    /// An admonition whose first word is a version.
    Versioned,
    Code,
    /// It brings in a docstring from a program's source.
    Docstring,
    Image,
    /// It brings in text from another file, or from a program's help.
    Include,
    /// It describes an option, a function or the like, whose signature is its argument.
    Object,
    /// Its content is in another language, such as HTML.
    Raw,
    Table,
    /// Its argument and its content are both prose.
    Titled,
    Wordless,
    /// Its content is prose, and its argument is not.
    Wrapper,
}

const ROLES: [(Role, &str); 12] = [
    (
        Role::Admonition,
        "admonition attention caution danger error hint important note seealso tip todo warning",
    ),
    (
        Role::Versioned,
        "deprecated deprecated-removed versionadded versionchanged versionremoved",
    ),
    (
        Role::Code,
        "code code-block code-cell code-tab command-output console digraph doctest graph graphviz \
        ipython jupyter-execute math mermaid parsed-literal plot productionlist prompt sourcecode \
        testcode testoutput uml",
    ),
    (Role::Image, "figure image"),
    (
        Role::Docstring,
        "autoattribute autoclass autodata autoexception autofunction automethod automodule",
    ),
    (
        Role::Include,
        "argparse autoprogram click include mdinclude program-output",
    ),
    (
        Role::Object,
        "attribute class classmethod cmdoption confval data decorator describe envvar exception \
        function method object option setting staticmethod",
    ),
    (Role::Raw, "raw"),
    (Role::Table, "csv-table list-table table"),
    (
        Role::Wordless,
        "autosummary codeauthor contents currentmodule default-domain default-role highlight \
        index literalinclude meta moduleauthor program role sectionauthor sectnum tabularcolumns \
        target-notes testcleanup testsetup title toctree",
    ),
    (
        Role::Wrapper,
        "container cssclass grid ifconfig module only rst-class",
    ),
    (
        Role::Titled,
        "card dropdown epigraph glossary grid-item grid-item-card highlights margin pull-quote \
        rubric sidebar tab tab-item tab-set tabs toggle topic",
    ),
];

/// A directive that is not known is taken for prose, so that no promise hides in it.
pub fn role_of(directive: &str) -> Role {
    known_role(directive).unwrap_or(Role::Titled)
}

pub fn known_role(directive: &str) -> Option<Role> {
    // As in `py:function`, where `py` is a domain.
    let (domain, name) = directive.rsplit_once(':').unwrap_or(("", directive));
    let mut roles = ROLES.into_iter();
    let known = roles.find(|(_, names)| names.split(' ').any(|each| each == name));
    let is_domain = !domain.is_empty() && domain.chars().all(char::is_alphanumeric);
    (known.map(|(role, _)| role)).or(is_domain.then_some(Role::Object))
}

/// The part of a cross-reference that shows: `words` in `words <target>`, and `c` in `~a.b.c`.
pub fn shown(reference: &str) -> &str {
    let titled = reference.strip_suffix('>');
    match titled.and_then(|it| it.rsplit_once('<')) {
        Some((words, _)) if words.ends_with(char::is_whitespace) => words.trim_end(),
        _ => match reference.strip_prefix('~') {
            Some(path) if !path.contains('/') => path.rsplit('.').next().unwrap_or(path),
            _ => reference,
        },
    }
}
