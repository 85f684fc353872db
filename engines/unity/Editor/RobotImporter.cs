using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Pitcrew
{
    /// <summary>Makes a prefab of each .pitbot file, and the model beside it.</summary>
    [ScriptedImporter(1, "pitbot", 1000)]
    public class RobotImporter : ScriptedImporter
    {
        [Serializable]
        public class Design
        {
            public float topSpeed, straight, turn, steering;
            public Link[] links;
        }

        // One with no mass is on its parent's body.
        [Serializable]
        public class Link
        {
            public string name, kind;
            public int parent;
            public float mass, friction, min, max, torque, speed, radius, side, moment, stroke;
            public Vector3 centre, inertia, anchor, axis;
            public Quaternion inertiaRotation;
            public Hull[] hulls, bands;
        }

        [Serializable]
        public class Hull
        {
            public Vector3[] vertices;
            public int[] triangles;
        }

        public override void OnImportAsset(AssetImportContext context)
        {
            var design = JsonUtility.FromJson<Design>(File.ReadAllText(context.assetPath));
            var modelPath = Path.ChangeExtension(context.assetPath, "glb");
            context.DependsOnArtifact(modelPath);
            var model = AssetDatabase.LoadAssetAtPath<GameObject>(modelPath);
            if (model == null)
            {
                context.LogImportError($"{modelPath} has not been imported. It needs glTFast.");
                return;
            }
            var root = Instantiate(model);
            var robot = root.AddComponent<Robot>();
            (robot.topSpeed, robot.straight, robot.turn, robot.steering) = (design.topSpeed, design.straight, design.turn, design.steering);
            var bodies = new Rigidbody[design.links.Length];
            for (var i = 0; i < bodies.Length; i++)
            {
                var link = design.links[i];
                var drawn = root.GetComponentsInChildren<Transform>().First(node => node.name == $"link {i}");
                bodies[i] = link.mass > 0 ? AddBody(link, root.transform) : bodies[link.parent];
                drawn.SetParent(bodies[i].transform, false);
                var sectors = AddHulls(context, $"{i} hull", link.hulls, link.friction, bodies[i]);
                if (i == 0 || link.mass == 0) continue;
                AddHinge(link, bodies[i], bodies[link.parent]);
                if (link.torque == 0) continue;
                var motor = bodies[i].gameObject.AddComponent<Motor>();
                motor.kind = (Motor.Kind)Enum.Parse(typeof(Motor.Kind), link.kind, true);
                (motor.torque, motor.speed, motor.radius) = (link.torque, link.speed, link.radius);
                (motor.side, motor.moment, motor.stroke) = (link.side, link.moment, link.stroke);
                (motor.model, motor.sectors, motor.bands) = (drawn, sectors, AddHulls(context, $"{i} band", link.bands, 0, bodies[i]));
            }
            context.AddObjectToAsset("robot", root);
            context.SetMainObject(root);
        }

        static Rigidbody AddBody(Link link, Transform root)
        {
            var body = new GameObject($"{link.name} body").AddComponent<Rigidbody>();
            body.transform.SetParent(root, false);
            (body.automaticCenterOfMass, body.automaticInertiaTensor) = (false, false);
            (body.mass, body.centerOfMass, body.angularDamping) = (link.mass, link.centre, 0);
            (body.inertiaTensor, body.inertiaTensorRotation) = (link.inertia, link.inertiaRotation);
            return body;
        }

        static void AddHinge(Link link, Rigidbody body, Rigidbody parent)
        {
            var hinge = body.gameObject.AddComponent<HingeJoint>();
            (hinge.connectedBody, hinge.anchor, hinge.axis) = (parent, link.anchor, link.axis);
            hinge.limits = new JointLimits { min = link.min, max = link.max };
            (hinge.useLimits, hinge.extendedLimits) = (link.min < link.max, true);
        }

        static Collider[] AddHulls(AssetImportContext context, string id, Hull[] hulls, float friction, Rigidbody body)
        {
            // A tyre keeps all its grip, and metal slides, whatever the floor is.
            var combine = friction > 0.5f ? PhysicsMaterialCombine.Maximum : PhysicsMaterialCombine.Minimum;
            var material = new PhysicsMaterial(id) { staticFriction = friction, dynamicFriction = friction, frictionCombine = combine };
            context.AddObjectToAsset(id, material);
            return hulls.Select((hull, index) =>
            {
                var mesh = new Mesh { name = $"{id} {index}", vertices = hull.vertices, triangles = hull.triangles };
                context.AddObjectToAsset(mesh.name, mesh);
                var collider = body.gameObject.AddComponent<MeshCollider>();
                (collider.convex, collider.sharedMesh, collider.sharedMaterial) = (true, mesh, material);
                return (Collider)collider;
            }).ToArray();
        }
    }
}
