hardware_sources += files()
