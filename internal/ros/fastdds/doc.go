// Package fastdds makes the shared memory of ROS's default middleware fit for large images and for
// processes that get killed. Under another middleware it has no effect.
//
// A port is a file that its listener and its senders map. After a kill, Fast DDS now and then removes such a
// file without marking the port as broken, and whoever still maps it talks past the others for good. Once it
// is marked, they all open the port anew.
package fastdds

const sharedFolder = "/dev/shm"
