runtime_sources = []
subdir('paths')
subdir('amiga')
subdir('megadrive')

runtime_include = include_directories('.', 'paths', 'amiga', 'megadrive')
runtime_needs = []
runtime_dep = declare_dependency(
  link_with: static_library('pf-runtime', runtime_sources,
    include_directories: runtime_include, dependencies: runtime_needs),
  include_directories: runtime_include,
  dependencies: runtime_needs,
)
