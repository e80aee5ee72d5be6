doc: hooks-help
claims:
  - id: hooks-list
    digest: {words: 9, sha256: 3f5698e9c29971b48f718182342fb39cc412d0ae4426910000671b5c5a64293c}
    canaries: [hooks/consent]
  - id: hooks-revoke
    digest: {words: 5, sha256: 19d391194c85e78dc0fcfcdfc85ad02ac343404dcff6a05069e98591caf807b6}
    canaries: [hooks/consent]
