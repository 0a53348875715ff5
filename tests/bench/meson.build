foreach name, sources : benches
  executable('bench-' + name, sources, dependencies: support_dep)
endforeach
foreach name, sources : gui_benches
  executable('bench-' + name, sources, dependencies: gui_dep)
endforeach
