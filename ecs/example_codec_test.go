package ecs_test

import (
	"fmt"
	"log"

	"github.com/ingot3d/ingot/ecs"
)

func ExampleCodec() {
	type Health struct{ Points int }
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	var codec ecs.Codec
	var sent, received ecs.Snapshot

	server := ecs.NewWorld()
	player := server.Spawn(Health{7})
	check(server.Save(&sent))
	data, err := codec.Append(nil, &sent)
	check(err)

	client := ecs.NewWorld()
	healths := ecs.StoreOf[Health](client)
	check(codec.Decode(data, client, &received))
	check(client.Restore(&received))

	healths.Write(player).Points -= 2
	check(client.Save(&received))
	fmt.Println(codec.Compare(&sent, &received))
	// Output: entity 1v1: ecs_test.Health.Points: 7 != 5 true
}
