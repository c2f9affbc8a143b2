packs: [./pack.yaml]
