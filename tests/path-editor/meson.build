gui_tests += {'path-editor': files('test-path-editor.c')}
