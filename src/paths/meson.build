paths_sources = files(
  'pf-engine.c',
  'pf-level.c',
  'pf-wave.c',
)

paths_include = include_directories('.')
paths_needs = [base_dep]
paths_dep = declare_dependency(
  link_with: static_library('pf-paths', paths_sources,
    include_directories: paths_include, dependencies: paths_needs),
  include_directories: paths_include,
  dependencies: paths_needs,
)
