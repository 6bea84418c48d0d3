site_name: Operating systems
theme:
  name: mkdocs
  highlightjs: false # it would load from a CDN, and these notes should work offline
extra_javascript:
  - mmscope.js # in docs/
