i18n.gettext('playfield', preset: 'glib', args: ['--add-location=file', '--no-wrap'])
