hardware_sources = []
subdir('amiga')
subdir('megadrive')

hardware_include = include_directories('.', 'amiga', 'megadrive')
hardware_needs = []
hardware_dep = declare_dependency(
  link_with: static_library('pf-hardware', hardware_sources,
    include_directories: hardware_include, dependencies: hardware_needs),
  include_directories: hardware_include,
  dependencies: hardware_needs,
)
