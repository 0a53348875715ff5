ui_resources += {'scenery': files('scenery.gresource.xml')}
