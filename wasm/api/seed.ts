export const pickSeed = (): number => Math.floor(Math.random() * 1e9);
