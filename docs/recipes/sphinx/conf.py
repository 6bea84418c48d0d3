project: str = "Operating systems"
html_static_path: list[str] = ["_static"]
html_js_files: list[str] = ["mmscope.js"]  # in _static/
