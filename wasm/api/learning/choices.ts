export const profileForms = ["clades", "normalized", "raw", "dot"] as const;
export const treeFeatures = ["splits", "branch-score", "path", "kendall-colijn", "nni"] as const;
