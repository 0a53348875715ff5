ui_resources += {'collision': files('collision.gresource.xml')}
