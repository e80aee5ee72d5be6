doc: docs/configuration.md
claims:
  - id: config-scan
    text: "scan | With `true`, `verify` also [scans](scan.md) the documents."
    canaries: [scan/undecided]
  - id: config-nearest
    text: "The project is the nearest folder at or above the current one with a `docanary.yaml`."
    canaries: [claim/project]
  - id: config-init
    text: "`docanary init` writes the file, and records what the documents promise as claims that are not yet inspected."
    canaries: [claim/init]
  - id: config-init-default
    text: "The README and the security policy, in this folder, `.github` or `docs`."
    canaries: [claim/init]
  - id: config-init-paths
    text: "These files, folders and globs. A folder takes in the pages that are added to it later."
    canaries: [claim/init]
  - id: config-init-exclude
    text: "All of those but the files that match."
    canaries: [claim/init]
  - id: config-init-says
    text: "It names the other documents that it saw and left out. It ends with a next step, also when it found no promise."
    canaries: [claim/init]
  - id: config-optional
    text: Every key is optional.
    canaries: [claim/project]
  - id: config-sample
    block: "version: 2"
    canaries: [claim/settings-sample]
  - id: config-docs
    text: "The documents: by default README.md and SECURITY.md, where they exist."
    canaries: [claim/project]
  - id: config-exclude
    text: "Globs or folders whose files are left out of `docs`."
    canaries: [claim/docs]
  - id: config-subjects
    text: "The programs under test, which canaries find first on `PATH`."
    canaries: [claim/subjects]
  - id: config-runners
    text: "`runners` | For each language, the command that runs its [examples](examples.md#other-languages)."
    canaries: [examples/runner]
  - id: config-env
    text: Variables for every canary.
    canaries: [claim/subjects]
  - id: config-pass-env
    text: The caller's variables that canaries may see.
    canaries: [claim/subjects]
  - id: config-root
    text: "The folder that holds `claims/`, `canaries/` and `fixtures/`."
    canaries: [claim/project]
  - id: config-extractor
    text: "The version of the model that finds new promises, or `off`."
    canaries: [claim/accounting, extract/versions]
  - id: config-version
    text: "The rules that apply, 1 or 2: any other number is refused."
    canaries: [claim/project]
  - id: config-glob
    text: "A file or a glob, in which `**` passes over hidden files and what git ignores."
    canaries: [claim/docs]
  - id: config-strict
    text: "All text but headings must be a claim or `prose`."
    canaries: [claim/accounting]
  - id: config-no-accounting
    text: Only the document's claims are checked.
    canaries: [claim/accounting]
  - id: config-format
    text: "Overrides the extension: `markdown`, `mdx`, `rst`, `asciidoc`, `man`, `json`, `yaml` or `plain`."
    canaries: [claim/docs]
  - id: config-command-document
    text: What the command prints is a document of that name.
    canaries: [claim/subjects]
  - id: config-path-wins
    text: Where entries disagree about a file, a path wins over a glob.
    canaries: [claim/docs]
  - id: config-empty-entry
    text: An entry that matches no file and has no claims is exit 2.
    canaries: [claim/docs]
  - id: config-unlisted
    text: A file that a claims file names is a document even if no entry lists it.
    canaries: [claim/project]
  - id: config-glob-2
    text: "Under `version: 2` a glob also follows linked folders, and finds a file that git tracks although it is ignored."
    canaries: [claim/docs]
  - id: config-subject-name
    text: "Its key is the name by which canaries call it."
    canaries: [claim/subjects]
  - id: config-subject-path
    text: "The program's file; with no key at all, the subject is found on `PATH`."
    canaries: [claim/subjects]
  - id: config-subject-command
    text: A shell command to which the arguments are added.
    canaries: [claim/subjects]
  - id: config-subject-build
    text: "A shell command that `verify` runs first, in the project's folder."
    canaries: [claim/subjects]
  - id: config-subject-cargo
    text: A Cargo package, whose binary is built and then found wherever cargo put it.
    canaries: [claim/subjects]
  - id: config-newer-rules
    text: Version 2, which `init` writes, adds stricter rules for accounting and for controls.
    canaries: [extract/gate, claim/upgrade, controls/version-1]
  - id: config-older-rules
    text: "A project that says `version: 1`, or no version, keeps the older rules. To move one up:"
    canaries: [claim/upgrade, controls/version-1]
  - id: config-up-version
    text: "Say `version: 2` in `docanary.yaml`."
    canaries: [claim/upgrade]
  - id: config-up-record
    text: "Run `docanary extract --write --beside`, and read what it recorded."
    canaries: [claim/upgrade]
  - id: config-up-accept
    text: "Run `docanary accept --all` for the claims that went stale."
    canaries: [claim/upgrade]
  - id: config-schema
    text: "`docanary schema FORMAT` prints the JSON Schema for `config`, `claims`, `canary`, `fixture` or `receipt`, as kept in schemas/."
    canaries: [claim/schema]
prose:
  - Key
  - Means
  - docs
  - subjects
  - env
  - pass-env
  - root
  - extractor
  - version
  - path
  - "strict: true"
  - "accounting: false"
  - format
  - name, command
  - command
  - build
  - cargo
  - "For the YAML language server, save one and name it in a file's first line:"
  - {text: "Key | Means", beside: config-docs}
  - {text: "docs | The documents: by default README.md and SECURITY.md, where they exist.", beside: config-docs}
  - {text: "subjects | The programs under test, which canaries find first on PATH.", beside: config-subjects}
  - {text: "env | Variables for every canary.", beside: config-env}
  - {text: "pass-env | The caller's variables that canaries may see.", beside: config-pass-env}
  - {text: "root | The folder that holds claims/, canaries/ and fixtures/.", beside: config-root}
  - {text: "extractor | The version of the model that finds new promises, or off.", beside: config-extractor}
  - {text: "version | The rules that apply, 1 or 2: any other number is refused.", beside: config-version}
  - {text: "Key | Means", beside: config-glob}
  - {text: "path | A file or a glob, in which ** passes over hidden files and what git ignores.", beside: config-glob}
  - {text: "strict: true | All text but headings must be a claim or prose.", beside: config-strict}
  - {text: "accounting: false | Only the document's claims are checked.", beside: config-no-accounting}
  - {text: "format | Overrides the extension: markdown, mdx, rst, asciidoc, man, json, yaml or plain.", beside: config-format}
  - {text: "name, command | What the command prints is a document of that name.", beside: config-command-document}
  - {text: "Key | Means", beside: config-subject-path}
  - {text: "path | The program's file; with no key at all, the subject is found on PATH.", beside: config-subject-path}
  - {text: "command | A shell command to which the arguments are added.", beside: config-subject-command}
  - {text: "build | A shell command that verify runs first, in the project's folder.", beside: config-subject-build}
  - {text: "cargo | A Cargo package, whose binary is built and then found wherever cargo put it.", beside: config-subject-cargo}
  - {text: "Command | Guards", beside: config-init-default}
  - {text: "init | The README and the security policy, in this folder, .github or docs.", beside: config-init-default}
  - {text: "init PATH... | These files, folders and globs. A folder takes in the pages that are added to it later.", beside: config-init-paths}
  - {text: "init --exclude GLOB | All of those but the files that match.", beside: config-init-exclude}
  - {text: "exclude | Globs or folders whose files are left out of docs.", beside: config-exclude}
  - {text: A subject is a program under test., beside: config-subject-name}
