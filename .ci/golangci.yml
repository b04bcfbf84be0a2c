version: "2"
run:
  relative-path-mode: gomod
linters:
  default: standard
  enable: [lll]
  settings:
    lll:
      line-length: 120
      tab-width: 1
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
