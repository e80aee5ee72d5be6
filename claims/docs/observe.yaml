doc: docs/observe.md
claims:
  - id: observe-sample
    block: "# canaries/saves.yaml"
    canaries: [observe/sample]
  - id: observe-attempts
    text: >-
      It sees what the steps under `during` and all their descendants attempt, whether or not it
      succeeds. A failure shows the attempt and the program that made it, such as `~/.ssh/id by cat`.
    canaries: [observe/network, observe/programs, observe/writes]
  - id: observe-network
    text: The `HOST:PORT` of an IP connection or datagram. A look-up of a name is `NAME:53`.
    canaries: [observe/network]
  - id: observe-programs
    text: The file name of a program that is started, apart from the step's own shell.
    canaries: [observe/programs]
  - id: observe-writes
    text: >-
      The path of a file or folder that is created, changed, renamed or removed, or whose mode is
      changed. Devices, pipes and `/proc` do not count, nor does creating a folder that exists.
    canaries: [observe/writes]
  - id: observe-reads
    text: The path of a file that is opened for reading. Listing a folder is not a read.
    canaries: [observe/reads]
  - id: observe-globs
    text: Each key takes lists of glob patterns, in which `*` stops at a `/` and `**` does not.
    canaries: [observe/writes]
  - id: observe-only
    text: Everything that is seen matches one of them. An empty list allows nothing.
    canaries: [observe/writes]
  - id: observe-never
    text: Nothing that is seen matches any of them.
    canaries: [observe/programs]
  - id: observe-has
    text: Each of them is seen.
    canaries: [observe/programs]
  - id: observe-paths
    text: A path is relative to the working folder, or absolute, or starts with `~` or a variable.
    canaries: [observe/writes]
  - id: observe-links
    text: A path is judged by where it lands, so neither a symbolic nor a hard link hides its target.
    canaries: [observe/reads]
  - id: observe-folders
    text: Under `never`, a folder stands for everything in it, and a path that starts with `**/` is looked for everywhere.
    canaries: [observe/reads]
  - id: observe-hosts
    text: A host with no port matches every port, `localhost` matches all of loopback, and an IPv6 address goes in brackets.
    canaries: [observe/network]
  - id: observe-served
    text: "The variable of a `serve` step is a pattern too, so `only: [$API]` allows that server and no other."
    canaries: [observe/network]
  - id: observe-names
    text: A pattern with a host's name matches a look-up of that name, whatever its port.
    canaries: [observe/network]
  - id: observe-stand-in
    text: >-
      A shell never starts a program that it cannot find. So a name under `programs.never` that is
      not on `PATH` gets a stand-in that exits 127.
    canaries: [observe/programs]
  - id: observe-background
    text: >-
      A process that starts under `during` is watched until the canary ends, and a late attempt
      still fails the canary. One that started earlier is not watched, so a `send` or `await` to it
      under `during` is invalid. What docanary itself does, as in a `write` step, is never seen.
    canaries: [observe/background, observe/unseen]
  - id: observe-static
    text: Nothing is preloaded, so static binaries and threads are seen too, and it needs no root.
    canaries: [observe/kernel]
  - id: observe-ways-round
    text: >-
      io_uring would go round the filter, so it is refused as on a kernel that lacks it. If an
      attempt could have been missed in another way, the canary is ERROR and says why.
    canaries: [observe/kernel]
  - id: observe-missed
    text: That happens with a 32-bit program, a packet or SCTP socket, or a file opened by its handle.
    not-inspected: not every kernel runs 32-bit code; `cargo test` covers all four where it does
  - id: observe-systems
    text: It takes Linux 5.8 or later on x86-64 or ARM64. Only x86-64 is tested.
    not-inspected: a run sees only the kernel that it is on
  - id: observe-not-run
    text: Where the system cannot observe, the canary is NOT RUN and says why. That includes a docanary that is itself observed.
    canaries: [observe/not-run]
  - id: observe-first-ten
    text: A check shows the first 10 forbidden attempts and counts the rest.
    canaries: [observe/writes]
  - id: observe-delegates
    kind: absent
    text: Work that is handed to a process outside `during`, through a pipe or a Unix socket, is not seen.
    canaries: [observe/unseen]
  - id: observe-renamed
    text: A file that is renamed and then opened is read under its new name.
    canaries: [observe/unseen]
  - id: observe-look-ups-fail
    text: Under the `network` boundary every look-up fails, so the connection that would follow it is never tried.
    canaries: [observe/network]
  - id: observe-hostile
    text: A program that is written to deceive can change a path after docanary has read it.
    not-inspected: seccomp_unotify(2) describes this race, and no canary tries to win it
  - id: observe-nothing-passes
    text: A program that does nothing passes `only` and `never`.
    canaries: [observe/programs]
  - id: observe-renamed-folder
    text: Renaming a folder is a write to everything in it, so `only` needs both `d` and `d/**`.
    canaries: [observe/incidental-writes]
  - id: observe-pycache
    text: Python tries to write `__pycache__` beside code that it has not compiled yet. Set `PYTHONDONTWRITEBYTECODE` in `env` to keep that out of `writes`.
    canaries: [observe/incidental-writes]
prose:
  - So add `has`, or check the program's result as well.
  - "Many promises are about what a program does not do: it makes no network requests, a dry run writes nothing, a key is never read."
  - Its output cannot show that, since a program can try and swallow the error.
  - Each observed script starts under a seccomp filter, which pauses the system calls that matter until docanary has read their arguments.
  - "[Performance](performance.md) has the cost."
  - Key
  - Each item is
  - "`network`"
  - "`programs`"
  - "`writes`"
  - "`reads`"
  - List
  - Passes when
  - "`only`"
  - "`never`"
  - "`has`"
  - {text: "Key | Each item is", beside: observe-network}
  - {text: "network | The HOST:PORT of an IP connection or datagram. A look-up of a name is NAME:53.", beside: observe-network}
  - {text: "programs | The file name of a program that is started, apart from the step's own shell.", beside: observe-programs}
  - {text: "writes | The path of a file or folder that is created, changed, renamed or removed, or whose mode is changed. Devices, pipes and /proc do not count, nor does creating a folder that exists.", beside: observe-writes}
  - {text: "reads | The path of a file that is opened for reading. Listing a folder is not a read.", beside: observe-reads}
  - {text: "List | Passes when", beside: observe-only}
  - {text: "only | Everything that is seen matches one of them. An empty list allows nothing.", beside: observe-only}
  - {text: "never | Nothing that is seen matches any of them.", beside: observe-never}
  - {text: "has | Each of them is seen.", beside: observe-has}
