package netplay_test

import (
	"encoding/binary"
	"fmt"
	"log"
	"time"

	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/simnet"
)

type Track struct{ X [4]int32 }

type Race struct{ Track }

func (r *Race) Step(s netplay.Step) error {
	for seat, p := range s.Players {
		r.X[seat] += int32(int8(p.Input[0]))
	}
	return nil
}

func (r *Race) Save(into *Track) error    { *into = r.Track; return nil }
func (r *Race) Restore(from *Track) error { r.Track = *from; return nil }

func (*Race) Hash(t *Track) (sum uint64) {
	for _, x := range t.X {
		sum = sum*1000003 + uint64(x)
	}
	return sum
}

func (*Race) Append(data []byte, t *Track) ([]byte, error) {
	return binary.Append(data, binary.LittleEndian, t)
}

func (*Race) Decode(data []byte, t *Track) error {
	_, err := binary.Decode(data, binary.LittleEndian, t)
	return err
}

func Example() {
	game := netplay.Game{Name: "race", InputSize: 1}
	network := simnet.New(1, simnet.Conditions{RoundTrip: 150 * time.Millisecond, Loss: 0.1})
	server, err := netplay.NewServer(&Race{}, netplay.ServerOptions{Game: game, Listener: network})
	check(err)
	race := &Race{}
	client, err := netplay.NewClient(race, netplay.ClientOptions{Game: game, Dial: network.Dial, Input: func(input []byte) { input[0] = 1 }})
	check(err)
	for range 600 {
		now := network.Advance(time.Second / 60)
		check(server.Update(now))
		check(client.Update(now))
	}
	fmt.Println(race.X[client.Seat()] > 500)
	// Output: true
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
