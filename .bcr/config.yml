moduleRoots: [".", "bridge"]
