//! The English by which a document takes a flag back, or gives it to another program.

use std::collections::HashSet;

use super::flag;

/// Phrases with `|` between them. One that ends in `*` matches any ending.
pub type Phrases = &'static str;

/// These withdraw a flag even in its own description, where "removed" alone may be what it does.
const WITHDRAWN: Phrases = "deprecated|obsolete*|no longer|was removed|were removed|been removed|\
    removed in|removed since|was renamed|been renamed|renamed to|renamed from|was replaced|\
    been replaced|was dropped|been dropped|formerly|superseded|not yet|not implemented|\
    unimplemented|coming soon|planned|todo|future release|future version*|next release|unreleased|\
    older version*|earlier version*|previous version*|old version*|before version|prior to";

const PAST: Phrases = "removed|removal|renamed|replaced|replaces|dropped|previously|used to be|the legacy|is legacy|old|\
    older|gone|was|were|had|instead of|in favor|in favour|until|future|will be added|might|would|\
    could|propos*|there is no|there s no|has no|have no|no such|not exist|t exist|not support*|\
    t support|unsupported|not have|t have|not accept*|not available|not a|not an|rather than|\
    invalid|unknown|unrecogni*|typo*|misspel*|wrong|incorrect|reject*|refus*";

/// These introduce a command that is shown as a mistake, or as how things used to be.
const MISUSE: Phrases = "old|previously|used to|the legacy|legacy syntax|instead of|wrong|incorrect|bad|typo*|\
    misspel*|mistyp*|invalid|unknown|unrecogni*|not work|t work|fails|reject*|refus*|propos*|\
    would like|imagin*|hypothetical*|v0|v1|1 x|0 x";

/// These introduce an example whose output rests on something besides its command.
const PREMISES: Phrases = "config*|assum*|given|suppose|if you have|environment|now|after|once|\
    random*|something like|similar to|might|may|your|my|depend*";

const FUNCTION_WORDS: Phrases = "a|an|the|is|are|was|be|been|has|have|had|can|will|would|should|may|\
    must|does|do|not|no|and|or|but|if|then|when|that|this|these|it|its|to|of|in|on|at|by|for|from|\
    with|as|into|also|only|you|your|we|which|what|all|any|each|than|so";

/// Words that most descriptions of options have, and so tell none apart.
const COMMON: Phrases = "use|used|using|option|options|flag|flags|switch|pass|add|set|specify|specified|\
    default|defaults|file|files|output|input|value|given|instead|run|make|example|e|g";

const CONDITIONAL: Phrases = "windows|macos|mac os|os x|osx|darwin|freebsd|openbsd|netbsd|bsd|\
    solaris|cygwin|compiled with|built with|compile time|build time|if compiled|when compiled|\
    if built|when built|only available|available only|only supported|if supported|if available|\
    not available on|is installed|are installed|plugin*|plug in|nightly|enterprise|pro version|\
    feature flag|cargo feature|feature is enabled|debug build*|experimental|python 3|\
    requires python|or later|or newer|or higher|optional dependenc*|extra is";

const PAST_HEADINGS: Phrases = "changelog|change log|changes in|changes since|changes from|recent changes|\
    notable changes|major changes|api changes|incompatib*|history|news|release notes|releases|\
    what s new|migrat*|upgrad*|breaking|deprecat*|removed|obsolete|legacy|roadmap|todo|to do|\
    planned|plans|future|ideas|wishlist|unreleased|not implemented|unsupported";

const OTHER_HEADINGS: Phrases = "install*|building|compil*|develop*|contribut*|testing|tests|\
    benchmark*|compar*|alternative*|difference*|vs|versus|similar|related|see also|packaging|\
    integration*|plugin*|extension*|api|library|hacking|credits";

const HANDED_ON: Phrases = "passed to|passed on|passed through|pass through|passthrough|passes|\
    forward*|underlying|invok*|calls|calling|executes|internally|under the hood|compiler|linker|\
    interpreter|browser|your program|your script|your app*|your command|your own|other tool*|\
    other program*|gnu";

/// What follows one of these may be another program's.
const COMPARISONS: Phrases =
    "similar*|like|unlike|equivalent*|analog*|same as|inspired|correspond*";

const PROGRAMS: Phrases = "pip|pip3|pipx|uv|poetry|conda|npm|npx|yarn|pnpm|node|nodejs|deno|cargo|\
    rustc|rustup|gem|brew|apt|dnf|yum|pacman|snap|nix|git|hg|svn|docker|podman|kubectl|helm|cmake|\
    meson|gcc|clang|java|mvn|gradle|python|python3|perl|ruby|php|pytest|tox|jest|mocha|eslint|\
    prettier|webpack|tsc|babel|flake8|mypy|pylint|black|ruff|curl|wget|ssh|scp|rsync|tar|gzip|grep|\
    ripgrep|rg|sed|awk|xargs|ls|cp|mv|rm|du|fzf|jq|gpg|openssl|sudo|systemctl|bash|zsh|tmux|vim|\
    ffmpeg|pandoc|chrome|chromium|firefox|psql|mysql";

/// Text as lower-case words with one space around each. Flags are left out, so that
/// `--remove-old` says nothing of history.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let (mut words, mut from) = (String::from(" "), 0);
        let spans = flag::all(text).into_iter().map(|it| it.span);
        for span in spans.chain(std::iter::once(text.len()..text.len())) {
            let between = text.get(from..span.start).unwrap_or_default();
            for word in between.split(|it: char| !it.is_alphanumeric()) {
                if !word.is_empty() {
                    words.extend(word.chars().flat_map(char::to_lowercase).chain([' ']));
                }
            }
            from = span.end;
        }
        Self(words)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    /// The first place where the text has one of `phrases`, as the text words it.
    pub fn find(&self, phrases: &str) -> Option<&str> {
        phrases.split('|').find_map(|phrase| {
            let stem = phrase.trim_end_matches('*');
            self.0.match_indices(stem).find_map(|(at, _)| {
                let rest = self.0[at + stem.len()..].find(' ')?;
                let is_whole = self.0[..at].ends_with(' ') && (rest == 0 || stem != phrase);
                is_whole.then(|| &self.0[at..at + stem.len() + rest])
            })
        })
    }

    pub fn has(&self, phrases: &str) -> bool {
        self.find(phrases).is_some()
    }

    /// Whether every word is one of `words` or a part of one of `names`.
    pub fn are_among(&self, words: Phrases, names: &[String]) -> bool {
        let names = Self::of(&names.join(" "));
        (self.iter()).all(|word| words.split('|').chain(names.iter()).any(|it| it == word))
    }

    /// These words less each of `names`.
    pub fn without(mut self, names: &[String]) -> Self {
        for name in names
            .iter()
            .map(|it| Self::of(it).0)
            .filter(|it| it.len() > 1)
        {
            self.0 = self.0.replace(&name, " ");
        }
        self
    }

    /// The starts of the words that say what the text is about.
    pub fn stems(&self) -> HashSet<String> {
        let telling = self.iter().filter(|it| it.len() > 2 && !is_common(it));
        telling
            .map(|it| it.trim_end_matches('s').chars().take(5).collect())
            .collect()
    }

    /// Why a flag may be absent, by its own description or by what introduces it.
    pub fn withdrawal(&self) -> Option<String> {
        self.find(WITHDRAWN).map(past).or_else(|| self.condition())
    }

    /// Why a flag that this sentence names may be absent.
    pub fn sentence_withdrawal(&self) -> Option<String> {
        self.withdrawal().or_else(|| self.find(PAST).map(past))
    }

    /// Why the flags under this heading, or in a file of this name, may be absent.
    pub fn heading_withdrawal(&self) -> Option<String> {
        // "Changes" is history, and "Preview the changes" is not.
        let label = || self.find("changes").filter(|_| self.iter().count() == 1);
        self.withdrawal()
            .or_else(|| self.find(PAST_HEADINGS).or_else(label).map(past))
    }

    /// Why the commands or flags that this text introduces may not work.
    pub fn lead_in_withdrawal(&self) -> Option<String> {
        // "Before:" is history, and "look before you write:" is not.
        let label = || self.find("before").filter(|_| self.iter().count() <= 3);
        self.withdrawal()
            .or_else(|| self.find(MISUSE).or_else(label).map(past))
    }

    /// Why the example that this text introduces may print something else here.
    pub fn premise(&self) -> Option<String> {
        Some(format!(
            "the text before it may set a condition (\"{}\")",
            self.find(PREMISES)?
        ))
    }

    /// A sign that the text is about another program.
    pub fn other_program(&self) -> Option<String> {
        self.find(PROGRAMS)
            .or_else(|| self.find(HANDED_ON))
            .map(other)
    }

    /// A sign that what follows the text is taken from another program.
    pub fn comparison(&self) -> Option<String> {
        self.find(COMPARISONS).map(other)
    }

    /// Why a flag may exist only on some systems or in some builds.
    pub fn condition(&self) -> Option<String> {
        let phrase = self.find(CONDITIONAL)?;
        Some(format!(
            "it may depend on the system or the build (\"{phrase}\")"
        ))
    }

    /// A sign that the section under this heading is about other programs.
    pub fn other_topic(&self) -> Option<String> {
        self.find(OTHER_HEADINGS).map(other)
    }
}

/// Why the text under a heading such as `v1.2.0` may be history.
pub fn release(heading: &str) -> Option<String> {
    let mut words = heading.split([' ', '[', ']']).filter(|it| !it.is_empty());
    let first = words.find(|it| !it.eq_ignore_ascii_case("version"))?;
    let is_numbered = |it: &str| it.starts_with(|it: char| it.is_ascii_digit());
    let number = first.strip_prefix('v').unwrap_or(first);
    // "2.1 Options" is a chapter.
    let is_chapter = number == first
        && words
            .next()
            .is_some_and(|it| it.starts_with(char::is_alphabetic));
    (is_numbered(number) && number.contains('.') && !is_chapter).then(|| past(first))
}

/// Whether a word only joins others, as "is" and "with" do. No subcommand is taken to be one.
pub fn is_function_word(word: &str) -> bool {
    FUNCTION_WORDS.split('|').any(|it| it == word)
}

pub fn is_common(word: &str) -> bool {
    is_function_word(word) || COMMON.split('|').any(|it| it == word)
}

fn past(phrase: &str) -> String {
    format!("the text may not mean today's program (\"{phrase}\")")
}

pub fn other(sign: &str) -> String {
    format!("it may belong to another program (\"{sign}\")")
}

/// Whether a line of output says that something on the command line is not known.
pub fn is_refusal(line: &str) -> bool {
    Words::of(line).has(
        "unknown|unrecogni*|invalid|illegal|unexpected|unsupported|no such|not defined|\
         not recogni*|not a|t expected|t recogni*|bad|not understood|not supported|not found",
    )
}
