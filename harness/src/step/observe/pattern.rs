//! The patterns of `observe`, and which attempts each one matches.

use std::net::{IpAddr, SocketAddr};
use std::path::{Component, Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use crate::sandbox::{Access, Activity, Target};
use crate::step::{Variables, expand, references, unexpanded};

const WILDCARDS: [char; 5] = ['*', '?', '[', '{', '\\'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Only,
    Never,
    Has,
}

impl List {
    pub const ALL: [Self; 3] = [Self::Only, Self::Never, Self::Has];

    pub fn key(self) -> &'static str {
        match self {
            Self::Only => "only",
            Self::Never => "never",
            Self::Has => "has",
        }
    }
}

/// What a pattern is relative to.
pub struct Surroundings {
    /// `$SANDBOX`.
    pub root: PathBuf,
    /// The working folder.
    pub folder: PathBuf,
    pub home: PathBuf,
    pub variables: Variables,
}

pub struct Pattern {
    /// As the canary has it.
    pub written: String,
    list: List,
    shape: Shape,
}

enum Shape {
    Address {
        host: GlobMatcher,
        port: GlobMatcher,
    },
    Program(GlobMatcher),
    /// Any one may match: a path can be spelt in several ways.
    Path(Vec<GlobMatcher>),
}

impl Pattern {
    /// Checks what can be checked before there is a sandbox.
    pub fn validate(written: &str, activity: Activity, list: List) -> Result<(), String> {
        let samples = references(written).map(|name| (name.to_owned(), "0".to_owned()));
        let anywhere = Surroundings {
            root: "/".into(),
            folder: "/".into(),
            home: "/".into(),
            variables: samples.collect(),
        };
        Self::new(written, activity, list, &anywhere).map(drop)
    }

    pub fn new(
        written: &str,
        activity: Activity,
        list: List,
        around: &Surroundings,
    ) -> Result<Self, String> {
        let invalid = |why| format!("the pattern `{written}` {why}");
        let mut names = references(written);
        if let Some(name) = names.find(|name| !around.variables.contains_key(*name)) {
            return Err(invalid(format!("has ${name}, which is not set")));
        }
        if let Some(part) = unexpanded(written, |name| around.variables.contains_key(name)) {
            return Err(invalid(format!("has `{part}`, which only a shell expands")));
        }
        let text = expand(written, &around.variables);
        let shape = match activity {
            _ if text.trim().is_empty() => Err("is empty".to_owned()),
            Activity::Network => address(text.trim()),
            Activity::Programs if text.contains('/') => {
                Err("has a `/`, but programs are known by their file names".to_owned())
            }
            Activity::Programs if list == List::Never && written.trim().contains(' ') => Err(
                "has a space, but programs are known by their file names, without arguments; \
                write `?` for a space in a name"
                    .to_owned(),
            ),
            Activity::Programs => glob(text.trim()).map(Shape::Program),
            Activity::Writes | Activity::Reads => paths(written, list, around).map(Shape::Path),
        };
        Ok(Self {
            written: written.to_owned(),
            list,
            shape: shape.map_err(invalid)?,
        })
    }

    /// The one program that it names, if it has no wildcard.
    pub fn program(&self) -> Option<&str> {
        let Shape::Program(name) = &self.shape else {
            return None;
        };
        let name = name.glob().glob();
        (!name.contains(WILDCARDS) && !matches!(name, "." | "..")).then_some(name)
    }

    /// Whether it names a host by letters, so that judging a look-up takes the name.
    pub fn names_a_host(&self) -> bool {
        matches!(&self.shape, Shape::Address { host, .. } if is_name(host))
    }

    /// `only` goes by where a path lands. The other lists also go by the links on the way, and by
    /// a script's interpreter.
    pub fn matches(&self, access: &Access) -> bool {
        let is_wide = self.list != List::Only;
        match (&self.shape, access) {
            (Shape::Address { host, port }, Access::Connection(peer)) => reaches(host, port, peer),
            (Shape::Address { host, port }, Access::LookUp { server, names }) => {
                // In a sandbox the look-up is all that there will be of a connection to a name,
                // so it stands for any port of that name.
                let fits_port = is_name(host) || port.is_match(server.port().to_string());
                // Many systems have their name server on loopback, and allowing all of loopback
                // must not allow every look-up.
                let means_server = is_wide || port.glob().glob() == server.port().to_string();
                means_server && reaches(host, port, server)
                    || fits_port && names.iter().any(|it| host.is_match(it))
            }
            (Shape::Program(name), Access::Program { names, interpreter }) => {
                let interpreter = interpreter.iter().filter(|_| is_wide);
                names.iter().chain(interpreter).any(|it| name.is_match(it))
            }
            (Shape::Path(globs), Access::Write(target) | Access::Read(target)) => {
                let Target { path, links, .. } = target;
                let mut paths = links.iter().filter(|_| is_wide).chain([path]);
                paths.any(|path| globs.iter().any(|glob| glob.is_match(path)))
            }
            _ => false,
        }
    }
}

fn glob(text: &str) -> Result<GlobMatcher, String> {
    let built = GlobBuilder::new(text).literal_separator(true).build();
    let built = built.map_err(|cause| format!("is no glob: {}", cause.kind()));
    built.map(|glob| glob.compile_matcher())
}

/// Reads `HOST:PORT`, `[IPV6]:PORT`, a host alone for any port, or a URL such as `serve` sets.
fn address(text: &str) -> Result<Shape, String> {
    let text = match text.split_once("://") {
        Some((_, rest)) => rest.split('/').next().unwrap_or(rest),
        None => text,
    };
    let bracketed = text.strip_prefix('[').and_then(|it| it.split_once(']'));
    let (host, port) = match (bracketed, text.rsplit_once(':')) {
        (Some((ip, port)), _) if ip.contains(':') => (ip, port.strip_prefix(':').unwrap_or("*")),
        (_, Some((host, port))) if !host.contains(':') => (host, port),
        _ if text.contains(':') && text.parse::<IpAddr>().is_err() => {
            return Err("needs brackets round an IPv6 address, as in `[::1]:80`".to_owned());
        }
        _ => (text, "*"),
    };
    let is_port = |it: char| it.is_ascii_digit() || "*?[]{},-!".contains(it);
    let is_host = |it: char| it.is_ascii_graphic() && it != '/' && it != '@';
    let is_only_a_port = text.parse::<u16>().is_ok_and(|port| port > 0);
    if is_only_a_port
        || host.is_empty()
        || port.is_empty()
        || !host.chars().all(is_host)
        || !port.chars().all(is_port)
    {
        return Err("is not HOST:PORT, such as `127.0.0.1:*` or `*.example.com:443`".to_owned());
    }
    let host = match host.parse::<IpAddr>() {
        Ok(ip) => ip.to_canonical().to_string(),
        Err(_) => host.trim_end_matches('.').to_lowercase(),
    };
    Ok(Shape::Address {
        host: glob(&host)?,
        port: glob(port)?,
    })
}

fn is_name(host: &GlobMatcher) -> bool {
    let text = host.glob().glob();
    text != "localhost" && !text.contains(':') && text.contains(char::is_alphabetic)
}

fn reaches(host: &GlobMatcher, port: &GlobMatcher, peer: &SocketAddr) -> bool {
    let ip = peer.ip();
    // A connection to the unspecified address goes to loopback.
    let landing = match ip {
        IpAddr::V4(ip) if ip.is_unspecified() => "127.0.0.1".to_owned(),
        IpAddr::V6(ip) if ip.is_unspecified() => "::1".to_owned(),
        ip => ip.to_string(),
    };
    let is_local = host.glob().glob() == "localhost" && (ip.is_loopback() || ip.is_unspecified());
    port.is_match(peer.port().to_string())
        && (is_local || host.is_match(landing) || host.is_match(ip.to_string()))
}

/// The globs that a path pattern stands for.
fn paths(written: &str, list: List, around: &Surroundings) -> Result<Vec<GlobMatcher>, String> {
    // A variable may hold a file's name, with `[` in it, or a pattern from the document.
    let escaped = around.variables.iter();
    let escaped = escaped.map(|(name, value)| (name.clone(), escape(value)));
    let literal = expand(written, &escaped.collect());
    let mut globs = spellings(&literal, list, around)?;
    let raw = expand(written, &around.variables);
    if raw != literal {
        globs.extend(spellings(&raw, list, around).unwrap_or_default());
    }
    Ok(globs)
}

fn spellings(text: &str, list: List, around: &Surroundings) -> Result<Vec<GlobMatcher>, String> {
    let (mut fixed, rest) = match Path::new(text).strip_prefix("~") {
        Ok(rest) => (around.home.clone(), rest),
        // Whoever forbids `**/.ssh/**` means the one in the home folder too.
        Err(_) if list == List::Never && text.starts_with("**/") => ("/".into(), Path::new(text)),
        Err(_) => (around.folder.clone(), Path::new(text)),
    };
    let mut wild = String::new();
    for part in rest.components() {
        let name = part.as_os_str().to_string_lossy();
        match part {
            Component::ParentDir if wild.is_empty() => drop(fixed.pop()),
            Component::ParentDir => return Err("has `..` after a wildcard".to_owned()),
            Component::CurDir => {}
            _ if wild.is_empty() && !name.contains(WILDCARDS) => fixed.push(part),
            _ => wild.extend(["/", &name]),
        }
    }
    let mut ends = vec![wild.clone()];
    // A folder is never read as a file, so forbidding it alone would forbid nothing.
    let ends_in_name = !text.rsplit('/').next().unwrap_or(text).contains('*');
    if text.ends_with('/') || list == List::Never && (wild.is_empty() || ends_in_name) {
        ends.push(format!("{wild}/**"));
    }
    let mut starts = vec![fixed.clone()];
    // A link in the sandbox does not widen `only`: it may be the subject's, from an earlier step.
    if list != List::Only || !fixed.starts_with(&around.root) {
        starts.extend(without_links(&fixed).filter(|landing| *landing != fixed));
    }
    let starts = starts
        .iter()
        .map(|it| escape(it.to_string_lossy().trim_end_matches('/')));
    let all = starts.flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")));
    all.map(|text| glob(&text)).collect()
}

fn escape(text: &str) -> String {
    globset::escape(text).replace('\\', "\\\\")
}

/// Where a path lands, as far as it exists.
fn without_links(path: &Path) -> Option<PathBuf> {
    path.ancestors().find_map(|existing| {
        let (landing, rest) = (
            existing.canonicalize().ok()?,
            path.strip_prefix(existing).ok()?,
        );
        Some(landing.components().chain(rest.components()).collect())
    })
}
