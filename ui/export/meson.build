ui_resources += {'export': files('export.gresource.xml')}
