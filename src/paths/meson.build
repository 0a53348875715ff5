paths_sources = files(
  'pf-curve.c',
  'pf-engine.c',
  'pf-flight.c',
  'pf-level.c',
  'pf-paths-reader.c',
  'pf-paths-writer.c',
  'pf-program.c',
  'pf-route.c',
  'pf-wave-compiler.c',
  'pf-wave-decompiler.c',
  'pf-wave-edit.c',
  'pf-wave-optimizer.c',
  'pf-wave-problems.c',
  'pf-wave.c',
)

paths_include = include_directories('.')
paths_needs = [base_dep, m_dep]
paths_dep = declare_dependency(
  link_with: static_library('pf-paths', paths_sources,
    include_directories: paths_include, dependencies: paths_needs),
  include_directories: paths_include,
  dependencies: paths_needs,
)
