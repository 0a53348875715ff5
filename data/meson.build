schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
gnome.post_install(glib_compile_schemas: true)

# The start page opens its own copies of the examples; the installed ones are for scripts.
resources = gnome.compile_resources('data-resources', 'examples.gresource.xml', c_name: 'pf_data')
install_data('examples/reef.playfield', 'examples/store.playfield',
  install_dir: get_option('datadir') / 'playfield/examples')
