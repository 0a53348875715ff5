ui_resources += {'paths': files('paths.gresource.xml')}
