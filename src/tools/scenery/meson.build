tools_sources += files()
