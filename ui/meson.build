ui_resources = {}
resources += gnome.compile_resources('shell-resources', 'shell.gresource.xml', c_name: 'pf_shell')
foreach folder : ['paths', 'scenery', 'collision', 'art', 'hardware', 'import', 'export', 'run']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
foreach name, manifest : ui_resources
  resources += gnome.compile_resources(name + '-resources', manifest,
    source_dir: name, c_name: 'pf_' + name)
endforeach
