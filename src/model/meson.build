model_sources = []

model_include = include_directories('.')
model_needs = [paths_dep]
model_dep = declare_dependency(
  link_with: static_library('pf-model', model_sources,
    include_directories: model_include, dependencies: model_needs),
  include_directories: model_include,
  dependencies: model_needs,
)
