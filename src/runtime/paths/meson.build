runtime_programs += files('path-player.s')
runtime_texts += files('path-player.s')
