//! `docanary new`: starts a canary for a claim.

mod scaffold;

use std::path::{Component, Path};
use std::process::ExitCode;

use super::print;
use crate::claim::{Backing, Claim, Rule, State, Target};
use crate::error::{Problem, Result};
use crate::project::{Outputs, Project};
use crate::yaml::edit::{Editor, Item, scalar};
use crate::yaml::{Source, route};

/// Bind a claim to a new canary, which fails until it is filled in
#[derive(clap::Args)]
pub struct Args {
    /// The claim's id.
    id: String,
    /// The canary's path under canaries/, without the extension. The default is the id.
    #[arg(long, value_name = "NAME")]
    canary: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let project = Project::open(&Project::find_dir()?)?;
    let claim = project.claim(&args.id)?;
    let refusal =
        |why: &str| Problem::new(format!("`{}` {why}", claim.id)).at(&claim.file, claim.line);
    let folder = project.config.root.join("canaries");
    let file_of = |name: &str, extension| format!("{}.{extension}", folder.join(name).display());
    let exists = |name: &str| {
        let files = ["yaml", "yml"].map(|extension| project.dir.join(file_of(name, extension)));
        files.iter().any(|file| file.symlink_metadata().is_ok())
    };

    let source = project.read_yaml(&claim.file)?;
    let mut editor = Editor::new(&source);
    let mut name = args.canary.as_ref().unwrap_or(&claim.id);
    let mut fill_gap = |gap: &str| {
        let names = format!("[{}]", scalar(name));
        editor.replace(
            &route!["claims", claim.index, gap],
            Some("canaries"),
            &names,
        )
    };
    match &claim.backing {
        _ if matches!(claim.target, Target::Example(_)) => {
            let help =
                "remove its `not-inspected` to run it, and add `setup` or `then` if it needs them";
            return Err(refusal("is an example, so its console block is its canary").help(help));
        }
        Backing::Tests(_) | Backing::Example(_) => return Err(refusal("is bound to tests")),
        Backing::NotInspected(_) => fill_gap("not-inspected")?,
        Backing::NotRun(_) => fill_gap("not-run")?,
        Backing::Canaries(names) => {
            if args.canary.is_none() {
                name = names.iter().find(|name| !exists(name)).unwrap_or(name);
            }
            if !names.contains(name) {
                editor.append(
                    &route!["claims", claim.index],
                    "canaries",
                    &[Item::Scalar(scalar(name))],
                )?;
            }
        }
    }
    let is_plain = |part| matches!(part, Component::Normal(n) if n.as_encoded_bytes()[0] != b'.');
    if name.is_empty() || name.ends_with('/') || !Path::new(name).components().all(is_plain) {
        let problem = Problem::new(format!("`{name}` is not a path under canaries/"));
        return Err(problem.help("choose one with `--canary NAME`"));
    }
    let file = file_of(name, "yaml");
    if exists(name) {
        let help = format!("bind the claim with `canaries: [{name}]`, or choose `--canary NAME`");
        return Err(Problem::new("it exists already").in_file(file).help(help));
    }

    let bound = editor.finish()?;
    Source::new(&file, draft(&project, claim))?.save(&project.dir)?;
    bound.save(&project.dir)?;
    let id = &claim.id;
    print(&format!(
        "{file}: written. Fill it in, then run `docanary verify {id}`.\n"
    ))?;
    if has_unclaimed_neighbours(&project.dir, id) {
        print(
            "The text beside a bound claim has to be accounted for: `docanary check` shows it.\n",
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Whether binding the claim has made the text around it fail the gate.
fn has_unclaimed_neighbours(dir: &Path, id: &str) -> bool {
    let bound = Project::open(dir).and_then(|project| project.bind(&Outputs::new()));
    let unclaimed = bound.unwrap_or_default().binding.unclaimed;
    unclaimed.iter().any(
        |it| matches!(&it.rule, Rule::Beside(of) | Rule::Row(of) | Rule::Item(of, _) if of == id),
    )
}

/// The claim's scaffold. A claim whose text cannot be found gets one too, from its own words.
fn draft(project: &Project, claim: &Claim) -> String {
    let bound = project.bind(&Outputs::new()).unwrap_or_default();
    let document = bound.documents.iter().find(|it| it.name == claim.doc);
    let found = bound.binding.claims.iter().find_map(|it| match &it.state {
        State::Found(found) if it.claim.id == claim.id => Some(found),
        _ => None,
    });
    let subjects = Vec::from_iter(project.config.subjects.keys().map(String::as_str));
    scaffold::scaffold(claim, document.zip(found), &subjects)
}
