package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os/user"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/players"
)

// playFlags are the flags of the menu and of `tmge play`.
type playFlags struct {
	screenFlags
	people  []string
	bot     string
	seed    string
	relaxed bool
	daily   bool
	race    bool
	against string
	wins    int
	level   int
	// byLogin is true if no player was named, so that people holds the login name.
	byLogin bool
}

func (inv *invocation) addPlayFlags(cmd *cobra.Command, f *playFlags) {
	addScreenFlags(cmd, &f.screenFlags)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.people, "player", nil, "seat the player `NAME`; give it twice for two")
	flags.StringVar(&f.bot, "bot", "", "play the computer at this `STRENGTH`: easy, medium or hard")
	flags.StringVar(&f.seed, "seed", "", "deal from the number `N`; such games are unrated")
	flags.BoolVar(&f.relaxed, "relaxed", false, "run the clock of Bejeweled or Blitz at a third of the speed (unrated)")
	completeFlag(cmd, "player", inv.completePlayers)
	completeFlag(cmd, "bot", completeWords(string(players.Easy), string(players.Medium), string(players.Hard)))
}

func (inv *invocation) playCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play one game without the menu",
		Long: `Play quest, blitz, bejeweled, candycrush (or candy), melee, prs (or rps) or
knightfight (or duel, knight). With one player, a match-3 game is solo unless
--bot is given, and the other games are against the computer. Two players take
turns.

quest is a campaign for one player. It goes on at their next level, or at the
one that --level names if that is open to them. In melee, --level names a knight
of the ladder.

--against plays one game against a person: a race on the same boards, which each
runs in their own time, a duel, or a match of Paper, Rock, Scissors. It goes on
with the oldest that the two have open, or else starts one. In a club it is a
challenge, which the other member accepts in the lobby or by the same command.`,
		Example: `  tmge play candy --player Andres --player Itzel
  tmge play candy --player Andres --against Itzel
  tmge play prs --bot hard --wins 5
  tmge play blitz --bot medium --race
  tmge play bejeweled --daily
  tmge play quest --level 12
  printf 'n\nrock\nn\n' | tmge play prs --player Bob --seed 14`,
		Args:              argCount(1, 1),
		ValidArgsFunction: completeFirst(1, completeGames),
		RunE:              func(cmd *cobra.Command, args []string) error { return inv.play(cmd, args[0], flags) },
	}
	inv.addPlayFlags(cmd, &flags)
	cmd.Flags().BoolVar(&flags.daily, "daily", false, "play today's challenge: the same match-3 boards for everyone")
	cmd.Flags().StringVar(&flags.against, "against", "", "play one race, duel or match against the person `NAME`")
	cmd.Flags().BoolVar(&flags.race, "race", false, "with --bot, play a match-3 game on the same boards as the computer, instead of in turns")
	cmd.Flags().IntVar(&flags.wins, "wins", 0, "play a match of Paper, Rock, Scissors, first to `N` wins (3 between two people)")
	cmd.Flags().IntVar(&flags.level, "level", 0, "play level `N` of Quest, or of Melee's ladder")
	completeFlag(cmd, "against", inv.completePlayers)
	return cmd
}

func (inv *invocation) menu(cmd *cobra.Command, flags playFlags) error {
	options, _, err := inv.preparePlay(cmd, nil, flags)
	if err != nil {
		return err
	}
	// A member whose link has dropped is back in their game. A script expects the menu.
	var seat *app.Seat
	if isTerminal(inv.Stdin) {
		seat = inv.client.Return()
	}
	if inv.fullScreen(flags.screenFlags) {
		return inv.runFullScreen(cmd.Context(), flags.screenFlags, tui.Config{Options: options, Seat: seat, ThenHome: true})
	}
	return inv.plainScreens(cmd.Context()).Menu(options, seat)
}

func (inv *invocation) play(cmd *cobra.Command, name string, flags playFlags) error {
	kind, err := findGame(name)
	if err != nil {
		return err
	}
	if len(flags.people) == 0 && inv.member == nil && !isTerminal(inv.Stdin) {
		if _, err := players.CleanName(inv.loginName()); err != nil {
			return usagef("the login name cannot be a player's (%v); name one with --player", err)
		}
		flags.people, flags.byLogin = []string{inv.loginName()}, true
	}
	options, rival, err := inv.preparePlay(cmd, kind, flags)
	if err != nil {
		return err
	}
	if flags.byLogin {
		inv.notef("Playing as %s, the login name. --player NAME seats someone else.", options.People[0].Name)
	}
	if isTerminal(inv.Stdin) { // after a dropped link, the same command leads back to the same game
		if seat := inv.client.ReturnTo(options); seat != nil {
			return inv.playAt(cmd.Context(), flags.screenFlags, seat)
		}
	}
	switch {
	case inv.fullScreen(flags.screenFlags):
		return inv.runFullScreen(cmd.Context(), flags.screenFlags, tui.Config{Options: options, Rival: rival})
	case options.Against && len(options.People) == 0:
		return inv.plainScreens(cmd.Context()).PlayAgainst(options, rival)
	}
	return inv.plainScreens(cmd.Context()).Play(options)
}

// preparePlay checks the flags, and only then opens the ledger and creates missing profiles. The
// kind is nil for the menu. If --against is the only player named, it comes back as the rival.
func (inv *invocation) preparePlay(cmd *cobra.Command, kind *kinds.Kind, flags playFlags) (options app.Options, rival app.Person, err error) {
	if options, err = flags.options(cmd, kind); err != nil {
		return options, rival, usageError{err}
	}
	if _, err := inv.openLedger(cmd.Context()); err != nil {
		return options, rival, err
	}
	client := inv.openClient(cmd.Context())
	if member, isMember := client.Member(); isMember {
		options.People = slices.Insert(options.People, 0, member)
	}
	// Two different names may still be one player, by a former name.
	current := options
	current.People = slices.Clone(options.People)
	for i, typed := range options.People {
		current.People[i], _, _ = client.Lookup(typed.Name)
	}
	if err := current.Check(); err != nil {
		return options, rival, usageError{err}
	}
	if current.Level > 0 && len(current.People) == 1 && current.People[0].ID == 0 { // refuse a locked level before a new player is saved
		newcomer := current.People[0]
		if err := client.Progress(kind, newcomer).CheckOpen(newcomer.Name, current.Level); err != nil {
			return options, rival, err
		}
	}
	for i, typed := range options.People {
		if options.People[i], err = client.LookupOrAdd(typed.Name); err != nil {
			return options, rival, err
		}
	}
	if options.Against && len(options.People) == 1 {
		rival, options.People = options.People[0], nil
	}
	return options, rival, nil
}

// personNamed reads the value of a flag that names a person.
func personNamed(flag, typed string) (app.Person, error) {
	if bot, isBot := players.BotNamed(typed); isBot {
		return app.Person{}, fmt.Errorf("%s is a computer player; seat it with --bot %s", bot.Name(), bot)
	}
	name, err := players.CleanName(typed)
	if err != nil {
		return app.Person{}, fmt.Errorf("%s %.40q is refused: %w", flag, typed, err)
	}
	return app.Person{Name: name}, nil
}

func (f playFlags) options(cmd *cobra.Command, kind *kinds.Kind) (options app.Options, err error) {
	options = app.Options{Kind: kind, Relaxed: f.relaxed, Daily: f.daily, Against: cmd.Flags().Changed("against"), Wins: f.wins, Level: f.level}
	for _, typed := range f.people {
		person, err := personNamed("--player", typed)
		if err != nil {
			return options, err
		}
		options.People = append(options.People, person)
	}
	if options.Against {
		rival, err := f.rival()
		if err != nil {
			return options, err
		}
		options.People = append(options.People, rival)
	}
	if cmd.Flags().Changed("wins") && f.wins < 1 {
		return options, fmt.Errorf("--wins takes a number from 1 to %d", kinds.MaxWins)
	}
	if cmd.Flags().Changed("level") && f.level < 1 {
		return options, fmt.Errorf("there is no level %d; --level counts from 1", f.level)
	}
	if cmd.Flags().Changed("bot") {
		if options.Bot, err = players.ParseBot(f.bot); err != nil {
			return options, err
		}
	}
	if f.race && !options.Against && options.Bot == "" {
		return options, errors.New("--race needs a rival: add --bot easy, medium or hard, or race a person with --against NAME")
	}
	if f.race {
		if options, err = app.AsRace(options); err != nil {
			return options, err
		}
	}
	if cmd.Flags().Changed("seed") {
		seed, err := parseSeed(f.seed)
		if err != nil {
			return options, err
		}
		options.Seed = &seed
	}
	return options, options.Check()
}

func (f playFlags) rival() (app.Person, error) {
	if len(f.people) > 1 {
		return app.Person{}, errors.New("--against takes the second seat, so give --player only once")
	}
	if bot, err := players.ParseBot(f.against); err == nil {
		return app.Person{}, fmt.Errorf("--against names a person; for the computer, use --bot %s", bot)
	}
	return personNamed("--against", f.against)
}

// parseSeed reads decimal digits only; the flag library would take 010 for 8.
func parseSeed(text string) (int64, error) {
	seed, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, usagef("--seed takes a whole number that fits 64 bits, not %.40q", text)
	}
	return seed, nil
}

func findGame(name string) (*kinds.Kind, error) {
	game, err := kinds.Find(name)
	if err != nil {
		return game, usageError{err}
	}
	return game, nil
}

func (inv *invocation) loginName() string {
	if name := cmp.Or(inv.getenv("LOGNAME"), inv.getenv("USER"), inv.getenv("USERNAME")); name != "" {
		return name
	}
	if account, err := user.Current(); err == nil {
		return account.Username
	}
	return "Player"
}
