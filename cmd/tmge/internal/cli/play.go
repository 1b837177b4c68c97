package cli

import (
	"cmp"
	"context"
	"fmt"
	"os/user"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui"
	"tmge/games"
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
}

func (a *app) addPlayFlags(cmd *cobra.Command, f *playFlags) {
	addScreenFlags(cmd, &f.screenFlags)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.people, "player", nil, "seat the player `NAME`; give it twice for two")
	flags.StringVar(&f.bot, "bot", "", "play the computer at this `STRENGTH`: easy, medium or hard")
	flags.StringVar(&f.seed, "seed", "", "deal from the number `N`; such games are unrated")
	flags.BoolVar(&f.relaxed, "relaxed", false, "run Bejeweled's clock at a third of the speed (unrated)")
	cmd.RegisterFlagCompletionFunc("player", a.completePlayers)
	cmd.RegisterFlagCompletionFunc("bot", completeWords(string(players.Easy), string(players.Medium), string(players.Hard)))
}

func (a *app) playCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play one game without the menu",
		Long: `Play bejeweled, candycrush (or candy), prs (or rps) or knightfight (or duel,
knight). With one player, a match-3 game is solo unless --bot is given, and the
other games are against the computer.`,
		Example: `  tmge play candy --player Andres --player Itzel
  tmge play bejeweled --daily
  printf 'n\nrock\nn\n' | tmge play prs --player Bob --seed 14`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFirst(1, completeGames),
		RunE:              func(cmd *cobra.Command, args []string) error { return a.play(cmd, args[0], flags) },
	}
	a.addPlayFlags(cmd, &flags)
	cmd.Flags().BoolVar(&flags.daily, "daily", false, "play today's challenge: the same match-3 boards for everyone")
	return cmd
}

func (a *app) menu(cmd *cobra.Command, flags playFlags) error {
	options, host, err := a.prepare(cmd, games.Game{}, flags)
	if err != nil {
		return err
	}
	if a.fullScreen(flags.screenFlags) {
		return a.runFullScreen(cmd.Context(), flags.screenFlags, tui.Config{Host: host, Options: options})
	}
	return a.plainScreens(cmd.Context(), host).Menu(options)
}

func (a *app) play(cmd *cobra.Command, name string, flags playFlags) error {
	game, err := findGame(name)
	if err != nil {
		return err
	}
	options, host, err := a.prepare(cmd, game, flags)
	if err != nil {
		return err
	}
	if a.fullScreen(flags.screenFlags) {
		return a.runFullScreen(cmd.Context(), flags.screenFlags, tui.Config{Host: host, Options: options})
	}
	if len(options.People) == 0 && !isTerminal(a.Stdin) {
		name, err := host.Admit(a.loginName())
		if err != nil {
			return usagef("the login name cannot be a player's (%v); name one with --player", err)
		}
		options.People = []string{name}
		a.notef("Playing as %s, the login name. --player NAME seats someone else.", name)
	}
	return a.plainScreens(cmd.Context(), host).Play(options)
}

// prepare checks the flags, and only then opens the ledger and creates missing profiles.
// The game is the zero value for the menu.
func (a *app) prepare(cmd *cobra.Command, game games.Game, flags playFlags) (play.Options, *play.Host, error) {
	options, err := flags.options(cmd, game)
	if err != nil {
		return options, nil, usageError{err}
	}
	host, err := a.newHost(cmd.Context())
	if err != nil {
		return options, nil, err
	}
	if len(options.People) == 2 {
		// Two different names may still be one player, by a former name.
		current := options
		current.People = slices.Clone(options.People)
		for i, typed := range options.People {
			current.People[i], _, _ = host.Lookup(typed)
		}
		if err := current.Check(); err != nil {
			return options, nil, usageError{err}
		}
	}
	for i, typed := range options.People {
		if options.People[i], err = host.Admit(typed); err != nil {
			return options, nil, err
		}
	}
	return options, host, nil
}

func (a *app) newHost(ctx context.Context) (*play.Host, error) {
	if _, err := a.openLedger(ctx); err != nil {
		return nil, err
	}
	return play.NewHost(a.keeper), nil
}

func (f playFlags) options(cmd *cobra.Command, game games.Game) (options play.Options, err error) {
	options = play.Options{Game: game, Relaxed: f.relaxed, Daily: f.daily}
	for _, typed := range f.people {
		if bot, isBot := players.BotNamed(typed); isBot {
			return options, fmt.Errorf("%s is a computer player; seat it with --bot %s", bot.Name(), bot)
		}
		name, err := players.CleanName(typed)
		if err != nil {
			return options, fmt.Errorf("--player %.40q is refused: %w", typed, err)
		}
		options.People = append(options.People, name)
	}
	if cmd.Flags().Changed("bot") {
		if options.Bot, err = players.ParseBot(f.bot); err != nil {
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

// parseSeed reads decimal digits only; the flag library would take 010 for 8.
func parseSeed(text string) (int64, error) {
	seed, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, usagef("--seed takes a whole number that fits 64 bits, not %.40q", text)
	}
	return seed, nil
}

func findGame(name string) (games.Game, error) {
	game, err := play.Find(name)
	if err != nil {
		return game, usageError{err}
	}
	return game, nil
}

func (a *app) loginName() string {
	if name := cmp.Or(a.getenv("LOGNAME"), a.getenv("USER"), a.getenv("USERNAME")); name != "" {
		return name
	}
	if account, err := user.Current(); err == nil {
		return account.Username
	}
	return "Player"
}
