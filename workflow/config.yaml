# Each table gets a directory of results under its name. Paths count from where snakemake runs.
tables:
  golub: data/golub.tsv
results: results

prepare: "" # options of gclust prepare, such as --drop-samples or --transpose
command: modules # or mmc, or curvature
options: "" # of that command, such as --method spearman
resamples: 10
seed: 1

# For atlases of single cells: the column whose groups, such as patients, are profiled as separate jobs.
by: ""
profiles: "" # options of gclust prepare --profiles, such as --regress

# For each clustering job. A retry asks for more memory.
threads: 2
mem_mb: 2000
