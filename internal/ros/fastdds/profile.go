package fastdds

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// spareSharedBytes is the free shared memory from which every process may take a large segment.
// A container has 64 MB by default, and a killed process leaves its segment behind.
const spareSharedBytes = 512 << 20

const profileUpToJazzy, profileFromKilted = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"

// ownTransports are the variables by which users choose Fast DDS's transports.
var ownTransports = []string{profileUpToJazzy, profileFromKilted, "FASTDDS_BUILTIN_TRANSPORTS"}

// PreferLargeSegment has Fast DDS load params/large_images.xml from the installation of a program,
// unless the user has configured it. In its default segment, images for several subscribers overwrite
// each other, and their repeats can jam a topic for good.
func PreferLargeSegment(program string) error {
	profile := filepath.Join(program, "../../../share/cogvis/params/large_images.xml")
	inFolder, _ := filepath.Glob("DEFAULT_FAST*_PROFILES.xml")
	configured := len(inFolder) > 0 || slices.ContainsFunc(ownTransports, func(name string) bool { return os.Getenv(name) != "" })
	var shared syscall.Statfs_t
	roomy := syscall.Statfs(sharedFolder, &shared) == nil && shared.Bavail*uint64(shared.Bsize) >= spareSharedBytes
	if installed := syscall.Access(profile, syscall.F_OK) == nil; configured || !roomy || !installed {
		return nil
	}
	if slices.Contains([]string{"humble", "iron", "jazzy"}, os.Getenv("ROS_DISTRO")) {
		return os.Setenv(profileUpToJazzy, profile)
	}
	return os.Setenv(profileFromKilted, profile)
}
