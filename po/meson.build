catalogues = i18n.gettext('playfield', preset: 'glib', args: ['--add-location=file', '--no-wrap'])[0]
test_programs += catalogues
