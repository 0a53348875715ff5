# What needs both the machines and the file formats, for the window and the command line alike.
pipeline_needs = [targets_dep, formats_dep]
pipeline_dep = declare_dependency(
  link_with: static_library('pf-pipeline', 'pf-export.c', 'pf-animation.c', 'pf-depfile.c',
    dependencies: pipeline_needs),
  include_directories: '.',
  dependencies: pipeline_needs,
)
