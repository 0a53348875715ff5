targets_sources += files()
