//! The names by which a claim can call a test: those that its runner shows.

use indexmap::IndexSet;

use super::case::{Case, Suite};

/// How many near names are offered.
const MOST_OFFERED: usize = 3;

/// The ways in which a report may spell the name that a claim gives.
pub fn spellings(wanted: &str) -> IndexSet<String> {
    let mut spellings = IndexSet::from([wanted.to_owned()]);
    // pytest shows `tests/a.py::Big::lid[x]`, and writes the class `tests.a.Big`.
    if let Some((file, rest)) = wanted.split_once(".py::") {
        let (path, parameters) = rest.split_at(rest.find('[').unwrap_or(rest.len()));
        let module = file.trim_start_matches("./").replace('/', ".");
        spellings.insert(format!("{module}.{}{parameters}", path.replace("::", ".")));
    }
    // Jest shows `steel › boils`, and writes `steel boils`.
    spellings.insert(wanted.replace(" › ", " "));
    spellings.insert(wanted.replace(" › ", " > "));
    spellings
}

/// Every name that a case answers to, and whether that is the name of a suite around it.
pub fn of_case(case: &Case, suites: &[Suite]) -> Vec<(String, bool)> {
    let mut names = Vec::new();
    let around = Vec::from_iter(
        suites
            .iter()
            .map(|it| &*it.name)
            .filter(|it| !it.is_empty()),
    );
    for name in [Some(&*case.name), function_of(&case.name)]
        .into_iter()
        .flatten()
    {
        names.push(name.to_owned());
        if !case.class.is_empty() {
            let joints = [".", "::", "#", " ", " > "];
            names.extend(joints.map(|joint| format!("{}{joint}{name}", case.class)));
        }
        // A class without its module, as in `TestLid::test_shuts`.
        if let Some((_, class)) = case.class.rsplit_once('.')
            && class.starts_with(char::is_uppercase)
        {
            names.extend([".", "::"].map(|joint| format!("{class}{joint}{name}")));
        }
        names.extend(
            (0..around.len()).map(|from| format!("{} > {name}", around[from..].join(" > "))),
        );
    }
    let mut names = Vec::from_iter(names.into_iter().map(|name| (name, false)));
    // node:test writes a `describe`, and a test that has subtests, only as a suite.
    if is_of_node(case) || case.class == around.join(".") {
        for end in 1..=around.len() {
            names.extend((0..end).map(|from| (around[from..end].join(" > "), true)));
        }
    }
    names
}

fn is_of_node(case: &Case) -> bool {
    case.class == "test"
}

/// The function of which this is one case: `lid` for `lid[hot]` or `lid(String)[1]`.
fn function_of(name: &str) -> Option<&str> {
    let function = &name[..name.find(['[', '('])?];
    let is_identifier = !function.is_empty() && !function.contains(char::is_whitespace);
    (is_identifier && name.ends_with([']', ')'])).then_some(function)
}

/// The names in the reports that are most like one that none of them has.
pub struct NearNames {
    /// The wanted name's last part, without its class or parameters, in lower case.
    leaf: String,
    /// By distance, the nearest first.
    nearest: Vec<(usize, String)>,
}

impl NearNames {
    pub fn of(wanted: &str) -> Self {
        Self {
            leaf: leaf(wanted),
            nearest: Vec::new(),
        }
    }

    pub fn offer_to_all<'a>(
        all: impl Iterator<Item = &'a mut Self>,
        case: &Case,
        suites: &[Suite],
    ) {
        let leaf = leaf(&case.name);
        for near in all {
            let Some(distance) = near.distance(&leaf) else {
                continue;
            };
            let offer = (distance, full_name(case, suites));
            if !near.nearest.contains(&offer) {
                near.nearest.push(offer);
                near.nearest.sort_by_key(|(distance, _)| *distance);
                near.nearest.truncate(MOST_OFFERED);
            }
        }
    }

    /// `None` if `leaf` is neither a slip away nor a longer or shorter form of the wanted one.
    fn distance(&self, leaf: &str) -> Option<usize> {
        let slips = (self.leaf.chars().count() / 3).clamp(1, 3);
        if leaf.len().abs_diff(self.leaf.len()) <= slips {
            let distance = strsim::osa_distance(&self.leaf, leaf);
            if distance <= slips {
                return Some(distance);
            }
        }
        let overlaps = leaf.contains(&self.leaf) || (leaf.len() > 3 && self.leaf.ends_with(leaf));
        overlaps.then_some(slips + 1)
    }

    pub fn question(&self) -> Option<String> {
        let names = Vec::from_iter(self.nearest.iter().map(|(_, name)| &**name));
        (!names.is_empty()).then(|| format!("did you mean `{}`?", names.join("` or `")))
    }
}

fn leaf(name: &str) -> String {
    let name = name.split('[').next().unwrap_or(name);
    let mut parts = name.rsplit([':', '.', '>', '›', '#']).map(str::trim);
    parts
        .find(|part| !part.is_empty())
        .unwrap_or(name)
        .to_lowercase()
}

/// A name that tells this case from its namesakes.
fn full_name(case: &Case, suites: &[Suite]) -> String {
    let Case { class, name, .. } = case;
    if is_of_node(case) {
        let around = suites
            .iter()
            .map(|it| &*it.name)
            .filter(|it| !it.is_empty());
        Vec::from_iter(around.chain([&**name])).join(" > ")
    } else if class.is_empty() || class == name {
        name.clone()
    } else if name.contains(" > ") || class.contains('/') {
        format!("{class} > {name}")
    } else {
        format!("{class}::{name}")
    }
}
