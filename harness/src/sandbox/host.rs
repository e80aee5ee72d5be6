//! What the sandboxes of one run share: the boundaries on offer, built fixtures and cleanup.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;
use std::{env, fs, io};

use rustix::process::{Resource, getrlimit, setrlimit};

use super::fixture::Template;
use super::folder::{Folder, Folders, GIT_CONFIG, HOME, REPO, TMP};
use super::keeper::{Isolation, Keeper, Nursery};
use super::observe::{self, Observation};
use super::processes::Processes;
use super::system::{self, Network};
use super::{Cancel, Ending, Layout, Sandbox, Spawn, Stream, environment};
use crate::error::{Context, Problem, Result};
use crate::receipt::Boundaries;

/// The most that macOS grants, and room for every job to run the largest race.
const OPEN_FILES: u64 = 10_240;

/// What one sandbox starts with.
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    pub fixture: Option<&'a Arc<Layout>>,
    /// Becomes `$PROJECT`.
    pub project: &'a Path,
    /// Folders that come before the caller's `PATH`.
    pub path: &'a [PathBuf],
    /// Added to the clean environment.
    pub env: &'a [(OsString, OsString)],
    /// Whether a program in it may make a sandbox of its own. See [`Host::allows_nesting`].
    pub nested: bool,
}

type Built = Arc<OnceLock<Result<Template>>>;

pub struct Host {
    nursery: Arc<Nursery>,
    cancel: Cancel,
    bash: PathBuf,
    folders: Folders,
    network: Network,
    boundaries: Boundaries,
    nesting: OnceLock<Result<()>>,
    observing: OnceLock<Result<()>>,
    /// By the fixture's address, which holding the fixture keeps from being reused.
    templates: Mutex<HashMap<usize, (Arc<Layout>, Built)>>,
}

impl Host {
    /// Make it early: it forks a helper, and the smaller that is, the cheaper each sandbox.
    pub fn new(cancel: Cancel) -> Result<Self> {
        let bash = which::which("bash").map_err(|_| {
            Problem::new("cannot find `bash`, which runs every step")
                .help("install bash, or add its folder to PATH")
        })?;
        let nursery = Nursery::fork().context("cannot start a process")?;
        raise_open_file_limit();
        super::forget_callers_git_settings();
        let mut host = Self {
            nursery: Arc::new(nursery),
            cancel,
            bash,
            folders: Folders::new()?,
            network: Network::Inherited,
            boundaries: Boundaries::default(),
            nesting: OnceLock::new(),
            observing: OnceLock::new(),
            templates: Mutex::default(),
        };
        host.probe()?;
        Ok(host)
    }

    /// Tries each boundary in a keeper that is thrown away, since a failed try can leave a
    /// process half way in.
    fn probe(&mut self) -> Result<()> {
        let works = |isolation| {
            Keeper::start(&self.nursery, isolation)
                .and_then(|mut keeper| keeper.ready())
                .is_ok()
        };
        let own_network = [Network::Own, Network::OwnAsUser]
            .into_iter()
            .find(|&network| {
                works(Isolation {
                    network,
                    ..Isolation::default()
                })
            });
        let writes = system::write_rules(&self.folders.create()?.path).is_ok_and(|rules| {
            works(Isolation {
                landlock: Some(rules),
                ..Isolation::default()
            })
        });
        let processes = works(Isolation {
            adopt: true,
            ..Isolation::default()
        });
        // An outer sandbox keeps an ordinary user from making a namespace, and has one already.
        let inherited = || env::var_os("SANDBOX").is_some() && system::has_only_loopback();
        self.network = own_network.unwrap_or_default();
        self.boundaries = Boundaries {
            writes,
            network: own_network.is_some() || inherited(),
            processes,
        };
        Ok(())
    }

    pub fn boundaries(&self) -> Boundaries {
        self.boundaries
    }

    /// Whether a sandbox can keep its boundaries and still let a program make namespaces and
    /// mounts. It is tried when first asked, since few projects need it.
    pub fn allows_nesting(&self) -> Result<()> {
        let attempt = || {
            let folder = self.folders.create()?;
            self.isolation(&folder.path, true)
                .and_then(|isolation| Keeper::start(&self.nursery, isolation)?.ready())
                .context("this system does not allow user and mount namespaces")
        };
        self.nesting.get_or_init(attempt).clone()
    }

    /// Whether a sandbox's processes can be observed. It is tried when first asked.
    pub fn allows_observing(&self) -> Result<()> {
        let empty = Setup {
            fixture: None,
            project: Path::new("/"),
            path: &[],
            env: &[],
            nested: false,
        };
        let attempt = || observe::trial(self.sandbox(&empty)?);
        self.observing.get_or_init(attempt).clone()
    }

    fn isolation(&self, root: &Path, nested: bool) -> io::Result<Isolation> {
        let mut isolation = Isolation {
            network: self.network,
            adopt: self.boundaries.processes,
            fixed_umask: true,
            ..Isolation::default()
        };
        if nested {
            isolation.only_writable = Some(fs::File::open(root)?.into());
            // For root too, since it is the second user namespace that locks the mounts.
            isolation.network = Network::OwnAsUser;
            isolation.landlock = system::signal_rules();
        } else if self.boundaries.writes {
            isolation.landlock = Some(system::write_rules(root)?);
        }
        Ok(isolation)
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// An empty folder beside the sandboxes, whose path can stand in `PATH`.
    pub fn folder(&self) -> Result<Folder> {
        self.folders.create()
    }

    /// Fails rather than run with less than [`Host::boundaries`] promised.
    pub fn sandbox(&self, setup: &Setup) -> Result<Sandbox> {
        let folder = self.folders.create()?;
        let root = &folder.path;
        let isolation = self.isolation(root, setup.nested);
        let isolation = isolation.context("cannot confine writes")?;
        // The keeper enters its boundaries while the folder is filled.
        let mut keeper =
            Keeper::start(&self.nursery, isolation).context("cannot start a sandbox")?;
        [REPO, HOME, TMP]
            .into_iter()
            .try_for_each(|name| fs::create_dir(root.join(name)))
            .and_then(|()| fs::write(root.join(GIT_CONFIG), environment::git_config()))
            .context(format_args!("cannot fill the sandbox {}", root.display()))?;
        if let Some(fixture) = setup.fixture {
            self.lay_out(fixture, root)?;
        }
        let variables = environment::clean(root, &self.bash, setup)?;
        keeper.ready().context("cannot confine a sandbox")?;
        let (bash, cancel) = (self.bash.clone(), self.cancel.clone());
        let mut processes = Processes::new(keeper, cancel, bash, root.join(REPO), variables);
        processes.observation = Observation::new(root.clone(), self.boundaries.network);
        Ok(Sandbox::new(folder, processes))
    }

    fn lay_out(&self, fixture: &Arc<Layout>, root: &Path) -> Result<()> {
        let failed = format!("cannot make the fixture `{}`", fixture.name);
        let built = {
            let mut templates = self
                .templates
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let slot = templates.entry(Arc::as_ptr(fixture).addr());
            let (_, built) = slot.or_insert_with(|| (fixture.clone(), Built::default()));
            built.clone()
        };
        let build = || Template::build(fixture, &self.folders.create()?.path).context(&failed);
        let template = built.get_or_init(build).as_ref().map_err(Problem::clone)?;
        template.lay_out(root).context(&failed)
    }

    /// Runs a build or the like: with the caller's environment, and with no boundary.
    ///
    /// Its process group is ended afterwards. A daemon that left the group, such as a compiler
    /// cache, lives on.
    pub fn run_unconfined(
        &self,
        spawn: &Spawn,
        deadline: Option<Instant>,
        output: impl FnMut(Stream, &[u8]),
    ) -> Result<Ending> {
        log::info!("{spawn} (outside the sandbox)");
        let keeper = Keeper::start(&self.nursery, Isolation::default())
            .and_then(|mut keeper| keeper.ready().map(|()| keeper))
            .context("cannot start a process")?;
        let here = env::current_dir().context("cannot find the current folder")?;
        let (bash, cancel) = (self.bash.clone(), self.cancel.clone());
        Processes::new(keeper, cancel, bash, here, env::vars_os().collect())
            .run(spawn, deadline, output)
    }

    /// Warns of the sandboxes that could not be removed since it was last asked.
    pub fn take_warnings(&self) -> Vec<Problem> {
        self.folders.take_warnings()
    }
}

/// Each process takes up to three pipes here. Canaries keep the caller's limit.
fn raise_open_file_limit() {
    let mut limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < OPEN_FILES) {
        limit.current = Some(limit.maximum.map_or(OPEN_FILES, |max| max.min(OPEN_FILES)));
        let _ = setrlimit(Resource::Nofile, limit);
    }
}
