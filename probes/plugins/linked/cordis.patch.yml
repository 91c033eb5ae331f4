- insert:
    - id: conformance-linked
      name: dsh-conformance-linked
