package scene

// Task is a scene whose file, prefabs and assets are read and decoded on other goroutines, while frames go on.
// The engine's StartScene returns one. The task itself belongs to the engine's goroutine.
type Task interface {
	// Progress estimates the share of the work that is done, and is 1 once there is none left, failed or not.
	Progress() float32

	// Wait blocks until then, and returns what LoadScene would, however often it is called.
	// If the task's context was cancelled before the first call, it leaves nothing loaded and returns the context's error.
	Wait() (*Scene, error)
}
