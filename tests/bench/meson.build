foreach name, sources : benches
  executable('bench-' + name, sources, dependencies: support_dep)
endforeach
