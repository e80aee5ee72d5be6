subjects: [docanary]
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: off\ndocs: [a.rst, b.rst]\n"
      a.rst: "It boils.\n\n.. autoclass:: Kettle\n   :members:\n\n.. autofunction:: boil\n"
      b.rst: ".. automodule:: spout\n"
      claims/a.yaml: "doc: a.rst\nclaims: [{id: a, text: It boils., not-inspected: later}]\n"
  - run: docanary check 2>&1 | grep '^warning'
    stdout: {is: "warning: the docstring of `Kettle` is included and not read, so its text is unguarded, as is that of 2 more"}
