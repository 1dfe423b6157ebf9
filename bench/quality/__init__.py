"""How good the modules are, beside WGCNA's and ICA's."""
