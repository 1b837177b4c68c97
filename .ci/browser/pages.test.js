// The club's pages: they work by links and forms, update by themselves, and pass axe-core.

import { calm, desktop, phone, smallPhone } from "./club.js";
import { clubTest } from "./harness.js";

const row = (visitor, text) => visitor.page.locator("li", { hasText: text }).first();

clubTest("pages: a challenge arrives, is declined, and another is accepted", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...calm });
  const bob = await club.join("Bob", { ...desktop, ...calm });
  const challenge = async () => {
    await ann.press("Lobby");
    await ann.press("Challenge", row(ann, "Bob"));
    await ann.page.getByLabel("Paper, Rock, Scissors").check();
    await ann.press("Send the challenge");
    await ann.see("Your challenges");
  };
  await challenge();
  await bob.press("Decline");
  await ann.page.getByText("Your challenges").waitFor({ state: "detached" });
  await challenge();
  await ann.audit("waiting");
  await bob.press("Accept");
  for (const player of [ann, bob]) await player.page.waitForURL(/play\/game\//);
});

clubTest("pages: a moderator's knock-out goes from sign-up to a winner before an onlooker's eyes", async (club) => {
  const mod = await club.join("Mod", { ...phone, ...calm });
  const ann = await club.join("Ann", { ...phone, ...calm });
  const bob = await club.join("Bob", { ...phone, ...calm });
  club.tmge("club", "moderator", "add", "Mod");
  await mod.go("play/moderate");
  await mod.page.getByLabel("Shown to every member").fill("Cup at noon");
  await mod.press("Save");
  await ann.see("Cup at noon");
  await mod.press("New event");
  await mod.page.getByLabel("Name").fill("Cup");
  await mod.page.getByLabel("Game", { exact: false }).selectOption("prs");
  await mod.page.getByLabel("Wins that take a match").fill("1");
  await mod.page.getByLabel("Starts").fill("whenever");
  await mod.press("Make the event");
  await mod.page.getByRole("alert").filter({ hasText: "whenever" }).waitFor();
  await mod.page.getByLabel("Starts").fill("1h");
  await mod.press("Make the event");
  await ann.press("Open");
  await ann.press("Sign up");
  await mod.page.locator(".entrants", { hasText: "Ann" }).waitFor();

  club.tmge("event", "new", "knockout", "Now", "--game", "prs", "--wins", "1", "--player", "Ann", "--player", "Bob");
  await mod.press("Events");
  await mod.press(/^Now/);
  await ann.go("play/");
  await ann.press("Play", row(ann, "Now"));
  await bob.press(/^(Play|Accept)$/, row(bob, "Now"));
  await mod.see("Being played");
  await ann.press("rock");
  await bob.press("paper");
  await mod.page.locator(".champion", { hasText: "Bob" }).waitFor();
  await mod.press(/^Bob beat Ann/);
  await mod.press(/^Void game/);
  await mod.see("counts for nothing");
});

clubTest("pages: a sprint's table follows the moves", async (club) => {
  const ann = await club.join("Ann", { ...phone, ...calm });
  const bob = await club.join("Bob", { ...phone, ...calm });
  club.tmge("event", "new", "sprint", "Lunch", "--game", "candy", "--ends", "1h");
  for (const member of [ann, bob]) {
    await member.press("Events");
    await member.press(/^Lunch/);
  }
  await ann.press("Play", row(ann, "Your one attempt"));
  const { players } = await ann.playTiles(2);
  await bob.page.locator(".entrants td b", { hasText: String(players[0].score) }).waitFor();
  await bob.audit("sprint");
  await bob.press("Watch");
  await bob.page.waitForURL(/watch\/Ann/);
});

clubTest("pages: without script, a member signs a second device in and removes it", async (club) => {
  const ann = await club.join("Ann", { ...desktop, javaScriptEnabled: false });
  const other = await club.join("Ann", { ...phone, userAgent: "Mozilla/5.0 (iPhone) Safari" });
  await ann.press("You");
  await ann.press("Your devices");
  await row(ann, "iPhone").getByText("Remove", { exact: true }).click();
  await ann.press("Yes, remove it");
  await other.see("This club is for its members");
});

clubTest("pages: each passes axe-core, on a small phone in the light and a desktop in the dark", async (club) => {
  club.simulate(200, 12);
  club.tmge("players", "rename", "Heron", "W".repeat(32));
  const otter = await club.join("Otter", { ...smallPhone, ...calm });
  await otter.api("games", { game: "candy", daily: true }).then(({ key }) => otter.api(`games/${key}/moves`, { move: "hint", after: 0 }));
  club.tmge("club", "moderator", "add", "Otter");
  club.tmge("club", "name", "The third floor's games club");
  club.tmge("club", "notice", "The cup starts at noon.");
  club.tmge("event", "new", "knockout", "Friday", "--game", "prs", "--starts", "1h");
  await otter.go("results/events");
  const events = await otter.page.locator("#sections a").evaluateAll((links) => links.map((link) => link.pathname.slice(1)));
  const addresses = [
    ...["", "lobby", "challenge", "devices", "moderate", "new-event", events[0]].map((page) => `play/${page}`),
    ...["events", "leaderboards", "daily", "season", "recent", "achievements", "players"].map((section) => `results/${section}`),
    ...["4", "5", "4/candycrush", "4/achievements", "4/rivals"].map((page) => `member/${page}`),
    ...events,
    ...["rivals/4/5", "game/1", "nowhere", ""],
  ];
  for (const address of addresses) {
    await otter.go(address);
    for (const [colorScheme, { viewport }] of Object.entries({ light: smallPhone, dark: desktop })) {
      await otter.page.setViewportSize(viewport);
      await otter.page.emulateMedia({ colorScheme });
      await otter.audit(`page-${address.replaceAll("/", "-")}-${colorScheme}`);
    }
  }
});
