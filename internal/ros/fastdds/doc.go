// Package fastdds makes the shared memory of ROS's default middleware fit for large images and for
// processes that get killed. Under another middleware it has no effect.
package fastdds

const sharedFolder = "/dev/shm"
