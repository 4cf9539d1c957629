version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    rules:
      # The descriptions import their language with a dot, to read as arithmetic.
      - path: ^kernels/
        text: dot.imports
