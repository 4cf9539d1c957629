/** Made by guide-plugin.ts. */
declare module "virtual:guide" {
  export const proposal: { text: string; notes: string[] };
  /** In base 64. */
  export const compiled: string;
}
