walk_sources = files(
  'pf-bits.c',
  'pf-collision-export.c',
  'pf-find-depth.c',
  'pf-find-gaps.c',
  'pf-find-reach.c',
  'pf-findings.c',
  'pf-fixes.c',
  'pf-walk.c',
)

walk_include = include_directories('.')
walk_needs = [model_dep]
walk_dep = declare_dependency(
  link_with: static_library('pf-walk', walk_sources,
    include_directories: walk_include, dependencies: walk_needs),
  include_directories: walk_include,
  dependencies: walk_needs,
)
