// Takes the README's picture of four phones. The club deals its own boards, so they differ each time.

import { Club, calm, launch, phone } from "./club.js";

const browser = await launch();
const club = await Club.open(browser);
try {
  club.tmge("simulate", "--db", club.env.TMGE_DB, "--games", "100", "--players", "6", "--days", "30", "--seed", "1", "--quest");
  const magpie = await club.join("Magpie", { ...phone, ...calm });
  const { page } = magpie;
  const shots = [];
  const take = async () => shots.push(`<img width="270" src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`);

  await magpie.go("play/levels/quest");
  await take();
  await page.locator(".land .next").tap();
  await magpie.playTiles(2);
  await take();

  await page.emulateMedia({ colorScheme: "dark" });
  await magpie.start({ game: "melee", level: 1 });
  for (const choice of [/^Spear/, /^Leather/, /^Smash/, /^Guard/, /^Strike/]) await magpie.move(() => magpie.press(choice));
  await magpie.game();
  await take();
  await magpie.start({ game: "candy", daily: true });
  await magpie.playTiles();
  await magpie.see("Computer, hard");
  await take();

  const sheet = await browser.newPage({ viewport: { width: 1180, height: 560 } });
  const style = "body { display: flex; gap: 20px; margin: 20px; background: #d9d4e7 } img { border-radius: 18px }";
  await sheet.setContent(`<!DOCTYPE html><style>${style}</style>${shots.join("")}`);
  await sheet.screenshot({ path: process.argv[2] });
} finally {
  await club.close();
  await browser.close();
}
