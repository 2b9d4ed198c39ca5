# Every visitor downloads the engine, so only the inner loops of large jobs are compiled for speed.

# Sets the level of the core's files whose path matches any of the patterns. A later call wins.
function(optimize level)
  list(JOIN ARGN "|" names)
  set(sources ${core_sources})
  list(FILTER sources INCLUDE REGEX "/core/(${names})\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS ${level})
endfunction()

optimize(-Os "(base|conservation|formats|lesson|requests|runs|sampling|selection|table|tree)/.*")
optimize(-O3
  "formats/(scanner|newick_reader)"
  "sampling/(exact_sampler|tilt|network|spread|fourier_sweep|probabilities|spectral_sampler)"
  "sampling/(chain|pooled_chain|quota_chain|swap_state|.*_determinant)"
  "selection/(max_pd|medoid_tables|piecewise|budget_tables)"
  "table/(grid|dictionary|column)"
  "tree/(name_index|spelling|distinct_names|tree_map|utf8)")
# These mostly check input and word messages.
optimize(-Oz
  "conservation/risks"
  "formats/(taxa|nexus_.*|network|tree_file|tree_sequence)"
  "requests/(choices|computed_columns|resolve|report)"
  "runs/.*"
  "table/(legend|name_fields|ranks|table|tip_table|queries)"
  "tree/(clade_labels|outline|dating)")
