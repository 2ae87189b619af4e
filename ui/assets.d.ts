/** The build copies an imported image, and the import gives its address. */
declare module "*.svg" {
  const address: string;
  export default address;
}
