package solver_test

import (
	"context"
	"fmt"
	"log"

	"spiderbot/engine"
	"spiderbot/solver"
)

func ExampleSolve() {
	deal, err := engine.Numbered(engine.Advanced, 1)
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), deal.Position(), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	game, err := engine.Replay(deal, result.Line)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict, game.Won())
	// Output: won true
}
