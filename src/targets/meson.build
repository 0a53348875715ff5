targets_sources = files(
  'pf-compile.c',
  'pf-playback.c',
  'pf-stage.c',
  'pf-target.c',
  'pf-wave-check.c',
)
subdir('amiga')
subdir('megadrive')

targets_include = include_directories('.', 'amiga', 'megadrive')
targets_needs = [model_dep, walk_dep, hardware_dep, runtime_dep]
targets_dep = declare_dependency(
  link_with: static_library('pf-targets', targets_sources,
    include_directories: targets_include, dependencies: targets_needs),
  include_directories: targets_include,
  dependencies: targets_needs,
)
