ui_resources += {'art': files('art.gresource.xml')}
