export const chromiumOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
